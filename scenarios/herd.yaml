# yaml-language-server: $schema=schema.json
# A hundred thousand creatures, one to each 400 square units. Each species
# chases the next and flees the one before.
game: creatures
seed: 1
tick_rate: 30
send_rate: 10
map: {width: 8000, height: 5000}
factors:
  - enclosure
  - speed_limit: 50
species:
  - name: zebra
    count: 33334
    color: "#e8eef2"
    size: 20
    speed: 30
    tiers: &tiers [{beyond: 800, every: 20}]
    behaviors:
      - {every: 6, when: [species: gnu, within: 40, nearest], do: [approach: 40]}
      - {every: 6, when: [species: gazelle, within: 40, nearest], do: [flee: 60]}
      - {every: 6, when: [species: zebra, within: 40, nearest], do: [align: 50]}
  - name: gnu
    count: 33333
    color: "#6cc4ff"
    size: 20
    speed: 30
    tiers: *tiers
    behaviors:
      - {every: 6, when: [species: gazelle, within: 40, nearest], do: [approach: 40]}
      - {every: 6, when: [species: zebra, within: 40, nearest], do: [flee: 60]}
      - {every: 6, when: [species: gnu, within: 40, nearest], do: [align: 50]}
  - name: gazelle
    count: 33333
    color: "#ffb454"
    size: 20
    speed: 30
    tiers: *tiers
    behaviors:
      - {every: 6, when: [species: zebra, within: 40, nearest], do: [approach: 40]}
      - {every: 6, when: [species: gnu, within: 40, nearest], do: [flee: 60]}
      - {every: 6, when: [species: gazelle, within: 40, nearest], do: [align: 50]}
