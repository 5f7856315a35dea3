k = 3
output k
