[(members) (block) (goals) (cases) (fields) (map) (list) (comprehension) (arguments) (parameters)] @fold
