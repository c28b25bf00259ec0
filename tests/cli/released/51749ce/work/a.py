BAD(a)
