# %% [markdown]
# # A tour of Mazeway
#
# Run this as a script, or cell by cell in VS Code, Spyder or Jupytext. In a notebook, a maze, a
# route or an answer on a cell's last line draws itself.

# %%
import pickle

import numpy as np

import mazeway

# %% [markdown]
# ## From an array
#
# The keyword says what True means. A cell is (row, column).

# %%
occupied = np.zeros((12, 20), bool)
occupied[:9, 6] = occupied[3:, 13] = True
maze = mazeway.Maze(walls=occupied)
route = maze.shortest((0, 0), (11, 19))
assert route is not None  # None would be a proved "no"
print(route.moves, route.letters, route.cells[:3].tolist())
route

# %% [markdown]
# One maze answers many questions, and keeps up with changes.

# %%
print(maze.distances((0, 0))[-1])
print(maze.batch([(0, 0, 11, 19), (0, 0, 0, 7)]))
for row in range(3):
    maze.set_wall((row, 13), True)
print(maze.shortest((0, 0), (11, 19)))
maze.shortest((0, 0), (11, 19), closest=True)

# %% [markdown]
# ## Costs, diagonals and turns

# %%
rows, cols = np.indices((30, 50))
hills = np.round(5 + 4 * np.sin(rows / 3) * np.cos(cols / 4))
robot = mazeway.Maze(costs=hills, diagonals="clear", turn_cost=2)
robot.shortest((0, 0), (29, 49))

# %% [markdown]
# ## Files and generators
#
# A file's marks are the default ends. `read` takes text, CSV, JSON, game levels and pictures.

# %%
level = mazeway.generate("braided", 21, 41, seed=1)
level.longest().draw("route.png")
again = mazeway.read("route.png")
print(again, again.notes)

# %% [markdown]
# ## The hard questions
#
# An answer is found, impossible or undecided, and prints as a sentence.

# %%
garden = mazeway.parse("S....\n.#.#.\n.....\n.#..D")
print(garden.exact(11))
print(garden.exact(12))
print(garden.lengths().feasible, garden.count(by_length=True).by_length)
print([route.letters for route in garden.routes(moves=7)])
print([route.letters for route in garden.sample(2, seed=1)])
print(garden.check("RRDRRDD"))
garden.longest(loop=True, via=[(0, 4)], visit=[(3, 2)])

# %% [markdown]
# At a limit, the answer has what was proved. It refuses to pass for a "no".

# %%
answer = mazeway.generate("random", 300, 300, seed=1).longest(time_limit=0.5)
print(answer.status, answer.moves, answer.at_most)
try:
    bool(answer)
except mazeway.UndecidedError as error:
    print(error)

# %% [markdown]
# ## Puzzles and judges

# %%
tests = mazeway.generate("tempter", cases=4, seed=1)
print([case.output for case in mazeway.judge("tempter", tests)])
puzzle = mazeway.generate("numbrix", 6, 6, seed=1)
solved = mazeway.puzzle("numbrix", puzzle)
print(puzzle, solved, sep="\n")
pickle.loads(pickle.dumps(solved))
