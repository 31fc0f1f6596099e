(routine body: (_) @function.inside) @function.around
(event body: (_) @function.inside) @function.around
(model body: (_) @class.inside) @class.around
(state body: (_) @class.inside) @class.around
(test body: (_) @test.inside) @test.around
(parameters (_) @parameter.inside)
(arguments (_) @parameter.inside)
(comment) @comment.inside
(comment)+ @comment.around
