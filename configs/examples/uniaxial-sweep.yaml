# The flow function of a plastic solid, and of an elastic one with JKR adhesion.
# sweep.csv gathers the case's measures: plot `strength` over `consolidation`.
case: uniaxial.yaml
set: {output.snapshots: none}
members:
  - {contacts.model: elasto-plastic}
  - contacts.model: hertz-mindlin
    contacts.pairs.0: {between: [fines, fines], restitution: 0.5, friction: 0.5, surface_energy: 25 J/m2}
    contacts.pairs.1.plasticity: null
    contacts.pairs.2.plasticity: null
    # An elastic sample springs back further, and needs longer for that.
    stages.release.duration: 0.12 s
vary:
  stages.press.stop_when.above: [10 N, 40 N, 100 N]
seeds: [1, 2, 3, 4]
