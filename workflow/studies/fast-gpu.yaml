# Every way to train faster on a large GPU; pass it after your own file. None has yet run on one: see docs/cluster.md.
compute: {compile: true, cuda_graphs: true, side_by_side: 10}
