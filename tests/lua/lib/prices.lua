local each = { tea = 3, jam = 5 }

return {
  of = function(item, count)
    return each[item] * count
  end,
}
