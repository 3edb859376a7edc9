# A match of Outpost for eight teams. Bots play those that no person does.
# docs/outpost.md has the rules. Times are seconds.
game: outpost
seed: 1
tick_rate: 30
send_rate: 15
map: {width: 4800, height: 4800}
mining: {per_second: 2, bursts_per_second: 2, range: 110}
players:
  - {name: Vega, minerals: 300}
  - {name: Rigel, minerals: 300}
  - {name: Altair, minerals: 300}
  - {name: Sirius, minerals: 300}
  - {name: Deneb, minerals: 300}
  - {name: Mira, minerals: 300}
  - {name: Castor, minerals: 300}
  - {name: Lyra, minerals: 300}
match:
  timing: {countdown: 10, rematch: 30, bot_pause: 2}
  territory: {asteroids: 20, minerals: 400, sight: 420}
  buildings:
    range: 220
    spacing: 36
    refund: 0.5
    base_health: 600
    miner: {cost: 50, health: 60}
    turret: {cost: 150, health: 120}
  guns: {range: 200, per_second: 30, bursts_per_second: 3}
  raiders: {health: 10, damage: 10, speed: 50, every: 30}
  waves: {count: 14, calm: 50, gap: 40, first: 6, last: 600}
