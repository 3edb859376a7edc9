# yaml-language-server: $schema=schema.json
# Mortars fire rockets, which burst into sparks that fall and fade. A species
# with no creatures at the start is a prototype for `spawn` and `explode`.
game: creatures
seed: 1
tick_rate: 30
send_rate: 15
map: {width: 1800, height: 1200}
factors:
  - gravity: 40
  - friction: 25
  - enclosure
species:
  - name: ember
    count: 0
    color: "#ffffff"
    speed: 70
    tags: [spark]
    behaviors:
      - &fade {name: fade, do: [blend: {rate: 0.35, color: "#082231"}]}
  - name: left mortar
    at: [520, 1200]
    size: 300
    color: "#6f8596"
    behaviors:
      - {when: [inactive_longer_than: 1.7], do: [spawn: red rocket]}
      - {when: [inactive_longer_than: 2.9], do: [spawn: green rocket]}
      - &sweep
        name: sweep
        every: 3
        remember: 32
        when: [tag: spark, older_than: 3.5]
        do: [destroy]
  - name: middle mortar
    at: [900, 1200]
    size: 300
    color: "#6f8596"
    behaviors:
      - {when: [inactive_longer_than: 1.3], do: [spawn: gold rocket]}
      - {when: [inactive_longer_than: 2.5], do: [spawn: blue rocket]}
      - *sweep
  - name: right mortar
    at: [1280, 1200]
    size: 300
    color: "#6f8596"
    behaviors:
      - {when: [inactive_longer_than: 1.9], do: [spawn: green rocket]}
      - {when: [inactive_longer_than: 3.1], do: [spawn: red rocket]}
      - *sweep
  - name: red rocket
    count: 0
    color: "#fff4d6"
    size: 200
    speed: 260
    heading: 270
    behaviors:
      - &swerve {name: swerve, do: [wander: 25]}
      - when: [inactive_longer_than: 3.4]
        do: [explode: [{species: red spark, count: 90}, {species: ember, count: 30}]]
  - {name: red spark, count: 0, color: "#ff5470", speed: 130, tags: [spark], behaviors: [*fade]}
  - name: gold rocket
    count: 0
    color: "#fff4d6"
    size: 200
    speed: 295
    heading: 270
    behaviors:
      - *swerve
      - when: [inactive_longer_than: 4.2]
        do: [explode: [{species: gold spark, count: 90}, {species: ember, count: 30}]]
  - {name: gold spark, count: 0, color: "#ffd166", speed: 130, tags: [spark], behaviors: [*fade]}
  - name: green rocket
    count: 0
    color: "#fff4d6"
    size: 200
    speed: 235
    heading: 270
    behaviors:
      - *swerve
      - when: [inactive_longer_than: 3.1]
        do: [explode: [{species: green spark, count: 90}, {species: ember, count: 30}]]
  - {name: green spark, count: 0, color: "#6bf2a5", speed: 130, tags: [spark], behaviors: [*fade]}
  - name: blue rocket
    count: 0
    color: "#fff4d6"
    size: 200
    speed: 275
    heading: 270
    behaviors:
      - *swerve
      - when: [inactive_longer_than: 3.7]
        do: [explode: [{species: blue spark, count: 90}, {species: ember, count: 30}]]
  - {name: blue spark, count: 0, color: "#6cc4ff", speed: 130, tags: [spark], behaviors: [*fade]}
