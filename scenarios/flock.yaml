# yaml-language-server: $schema=schema.json
# Starlings gather into flocks, and falcons scatter them. Each bird looks around
# five times a second, and steers by what it saw in between.
game: creatures
seed: 1
tick_rate: 30
send_rate: 15
map: {width: 2400, height: 1600}
factors:
  - wrap_around
  - speed_limit: 130
species:
  - name: starling
    count: 1200
    color: "#b9e4ff"
    size: 24
    speed: 100
    behaviors:
      - name: fly
        do: [wander: 70]
      - name: flock
        every: 6
        when: [species: starling, within: 80]
        do: [align: 220, cohere: 70]
      - name: keep clear
        every: 3
        remember: 3
        when: [species: starling, within: 16]
        do: [separate: 260]
      - name: escape
        every: 5
        when: [species: falcon, within: 130, nearest]
        do: [flee: 520, blend: {rate: 5, color: "#ffd166"}]
      - name: calm down
        do: [blend: {rate: 0.5, color: "#b9e4ff"}]
  - name: falcon
    count: 5
    color: "#ff6b57"
    size: 260
    speed: 120
    behaviors:
      - name: soar
        do: [wander: 60]
      - name: chase
        every: 30
        when: [species: starling, within: 400, one]
        do: [approach: 130]
