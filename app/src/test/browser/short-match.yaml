# The first raider to reach a base ends the match. It starts, and starts again, when a player says so.
game: outpost
map: {width: 1600, height: 1600}
mining: {per_second: 40, bursts_per_second: 4, range: 110}
players:
  - {name: Vega}
  - {name: Rigel}
match:
  timing: {countdown: 3600, rematch: 3600}
  buildings: {base_health: 1}
  raiders: {speed: 500}
  waves: {calm: 0}
