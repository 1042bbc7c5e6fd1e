title: Fluidized bed
source: |
  The bed of Müller et al. (2008), Powder Technol. 184, 241: 44 x 10 mm, with 9,240 spheres of 1.2 mm
  and 1,000 kg/m³, in air at 0.9 m/s. The mean pressure drop after the first half second is the
  bed's weight over its area.
tolerance: 5%
measure_from: 0.5
pressure_drop: 186
