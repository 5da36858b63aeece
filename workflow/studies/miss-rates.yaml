# The methods on the unmentioned cases, as the simulated radiologist misses more. Run `make miss-rates`.
study: miss-rates
dataset: {kind: simulated, miss_rate: 0.25}
architectures: [dilated_slim]
mu: [0.5, 0.9]
evaluation: {beside: [miss-rate-0.1, miss-rate-0.5]}
