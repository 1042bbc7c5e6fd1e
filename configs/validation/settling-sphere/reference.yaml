title: Settling sphere, resolved
source: |
  ten Cate, Nieuwstad, Derksen and Van den Akker (2002), Phys. Fluids 14, 4012, measured in four oils. The
  sphere is 15 cells across and 1.15 to 1.17 times as dense as the oil. The references are the top speeds that
  the paper tabulates, as waLBerla's test of this case also has them. The points of the plot were digitised from
  the paper's figure (github.com/apes-suite/musubi-source), and peak 2% and 4% above those in the two thickest oils.
  At Re 1.5 finer cells give 0.0345 m/s, so the rest of the difference is not the grid's.
tolerance: 5%
oils:
  - {reynolds: 1.5, density: 970, viscosity: 0.373, end: 4.3, speed: 0.035986}
  - {reynolds: 4.1, density: 965, viscosity: 0.212, end: 2.6, speed: 0.05718}
  - {reynolds: 11.6, density: 962, viscosity: 0.113, end: 1.8, speed: 0.087269}
  - {reynolds: 31.9, density: 960, viscosity: 0.058, end: 1.4, speed: 0.12224}
