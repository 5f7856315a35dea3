input k in [1, 2]
x' = x < 0.5 ? 0 : -k, x(0) = 1
output x
run 2
