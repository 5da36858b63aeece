# Reduces openi.yaml to what two processor cores can train. Pass both files, this one last.
study: openi-cpu
mu: [0.9]
networks:
  densenet201: {size: 128, weights: timm/densenet201.tv_in1k}
training: {epochs: 5}
compute: {threads: 1}
