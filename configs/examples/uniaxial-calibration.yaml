# Finds the plasticity and the surface energy of a solid from two points of its flow function.
# These targets are made up: put your measurements in their place. A force of 1 N is 1 kPa.
# scripts/calibrate configs/examples/uniaxial-calibration.yaml
format: 1

parameters:
  plasticity: {key: contacts.pairs.0.plasticity, range: [0.55, 0.85]}
  surface_energy: {key: contacts.pairs.0.surface_energy, range: [150 J/m2, 600 J/m2], scale: log}

cases:
  low: {case: uniaxial.yaml, set: {stages.press.stop_when.above: 10 N}}
  high: {case: uniaxial.yaml, set: {stages.press.stop_when.above: 100 N}}

targets:
  strength after 10 kPa: {case: low, measure: strength, value: 5 kPa, uncertainty: 5%}
  strength after 100 kPa: {case: high, measure: strength, value: 20 kPa, uncertainty: 5%}

members: 8
rounds: 2
repeats: 3
