# Only turrets can fall, and they do so at the first touch. The match starts when a player says so.
game: outpost
seed: 3
tick_rate: 30
send_rate: 15
map: {width: 1600, height: 1600}
mining: {per_second: 40, bursts_per_second: 4, range: 110}
players:
  - {name: Vega, minerals: 500}
  - {name: Rigel, minerals: 500}
  - {name: Altair, minerals: 500}
  - {name: Sirius, minerals: 500}
match:
  timing: {countdown: 3600}
  territory: {asteroids: 3, minerals: 100000, sight: 340}
  buildings:
    range: 220
    spacing: 36
    refund: 0.5
    base_health: 1000000
    miner: {cost: 60, health: 1000000}
    turret: {cost: 100, health: 1}
  raiders: {health: 100, damage: 1, speed: 120, every: 5}
  waves: {count: 50, calm: 0, gap: 3, first: 20, last: 20}
