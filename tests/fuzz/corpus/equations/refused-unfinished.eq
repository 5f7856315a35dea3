input a in [0, 1]
output y = (a +
