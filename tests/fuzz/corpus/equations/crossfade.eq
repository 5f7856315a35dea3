# A crossfade
input a, b in [-1, 1]; input t in [0, 1]
gap = b - a
output y = a + t*gap within 0.01
