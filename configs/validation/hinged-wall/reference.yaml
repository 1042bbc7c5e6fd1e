title: Hinged wall
source: |
  A pendulum of 1 kg has its centre 2 m from the hinge and a moment of 0.1 kg m² about that centre. Let go level, it has the period
  `4 K(1/2) sqrt(I/(m g l))`. The places are those that MSC Adams gives, from the tests of Project Chrono (github.com/projectchrono/chrono).
tolerance: 0.05%
place_tolerance: 0.001
period: 3.39081
places: [{time: 0.5, x: 1.66081}, {time: 1.0, x: -0.892381}]
