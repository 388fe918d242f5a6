[(pair_array) (value_array)] @fold
