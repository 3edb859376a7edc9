# yaml-language-server: $schema=schema.json
# Ten thousand creatures that never stop, evenly spread, for load tests. A camera
# with a radius of 200 sees about a hundred of them.
game: creatures
seed: 1
tick_rate: 20
send_rate: 20
map: {width: 3600, height: 3600}
factors:
  - wrap_around
  - speed_limit: 50
species:
  - name: walker
    count: 10000
    color: "#b9e4ff"
    size: 24
    speed: 40
    behaviors:
      - name: stroll
        do: [wander: 40]
      - name: keep clear
        every: 10
        when: [species: walker, within: 16, nearest]
        do: [flee: 40]
