"""A problem as a teacher fills it in, with no problem file in sight.

`form` is what they say and the problem that it makes, and `reopening` is the way back. `ranges` are the rows of its
inputs, `review` says in their words whether it is sound, and `bundle` is a quiz's files as one download.
"""
