# Finds a sliding and a rolling friction from a heap and a drum. These targets are made up: put your
# measurements in their place, and make the cases like your experiments.
# scripts/calibrate configs/examples/calibration.yaml
format: 1

parameters:
  friction: {key: contacts.pairs.0.friction, range: [0.1, 0.9], scale: log}
  rolling_friction: {key: contacts.pairs.0.rolling_friction, range: [0.02, 0.4]}

cases:
  heap: heap.yaml
  drum: small-drum.yaml

targets:
  angle of repose: {case: heap, column: heap.angle, value: 32 deg, uncertainty: 1 deg}
  spilled mass: {case: heap, column: spill.mass, value: 110 g, uncertainty: 2 g}
  bulk density: {case: heap, column: bed.density, until: 0.3 s, value: 1500 kg/m3, uncertainty: 0.5%}
  dynamic angle:
    {case: drum, column: surface.angle, take: mean, from: 1 s, value: 36 deg, uncertainty: 0.5 deg}

members: 14
rounds: 3
