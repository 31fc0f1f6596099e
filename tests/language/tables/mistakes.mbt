record Login { name: string, password: string }

let a = csv("nowhere.csv") # error: cannot read
let b = csv("users" + ".csv") # error: `csv` takes the name of a file, written out
let c: [Login] = csv("users.csv") # error: the file has no column `password`
let d = csv("users.csv")[0].nmae # error: `row` has no `.nmae`
