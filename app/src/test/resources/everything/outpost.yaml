# Every key of Outpost, on the largest map.
game: outpost
seed: 1
tick_rate: 30
send_rate: 10
map: {width: 1000000, height: 1000000}
mining: {per_second: 40, bursts_per_second: 4, range: 100}
players:
  - {name: red, minerals: 100}
asteroids:
  - {count: 2, at: [500, 500], minerals: 1000}
miners:
  - {owner: red, count: 2, at: [540, 500]}
