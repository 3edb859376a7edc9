# yaml-language-server: $schema=schema.json
# Predators and prey, with no cap on either. Thistles scatter seeds, a hare has
# a leveret for each seed it eats, and a fox that feeds has a cub now and then.
# When hares are scarce, foxes die of old age faster than they have cubs.
game: creatures
seed: 1
tick_rate: 20
send_rate: 20
map: {width: 2400, height: 1600}
factors:
  - wrap_around
  - friction: 30
  - speed_limit: 110
species:
  - name: thistle
    count: 40
    color: "#b48cf2"
    size: 200
    behaviors:
      - name: sow
        when: [inactive_longer_than: 2]
        do: [spawn: seed]
  - name: seed
    count: 300
    color: "#7fd17f"
    size: 16
    speed: 110
  - name: hare
    count: 500
    color: "#f2e6c9"
    size: 36
    speed: 40
    behaviors:
      - name: roam
        do: [wander: 34]
      - name: forage
        every: 10
        when: [species: seed, within: 25, nearest]
        do: [approach: 80]
      - name: graze
        every: 2
        when: [species: seed, touching, nearest]
        do: [destroy, spawn: hare]
      - name: bolt
        every: 4
        when: [species: fox, within: 70, nearest]
        do: [flee: 300]
  - name: fox
    count: 60
    color: "#ff7a45"
    size: 110
    speed: 60
    behaviors:
      - name: prowl
        do: [wander: 40]
      - name: hunt
        every: 8
        when: [species: hare, within: 80, nearest]
        do: [approach: 120]
      - name: have a cub
        when: [species: hare, touching, nearest, inactive_longer_than: 10.5]
        do: [spawn: fox]
      - name: kill
        when: [species: hare, touching, nearest]
        do: [destroy]
      - name: grow old
        when: [inactive_longer_than: 24]
        do: [explode: seed]
