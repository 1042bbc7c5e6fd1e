title: Settling sphere, resolved
source: |
  ten Cate, Nieuwstad, Derksen and Van den Akker (2002), Phys. Fluids 14, 4012, measured in four oils, as
  digitised in github.com/apes-suite/musubi-source. The sphere is 15 cells across and 1.15 to 1.17 times as
  dense as the oil. The miss at Re 1.5 is not the grid's: 22.5 and 30 cells give 0.0345 m/s. Creeping flow
  between these walls would give about 0.0355, which is below the measured speed too.
tolerance: 5%
oils:
  - {reynolds: 1.5, density: 970, viscosity: 0.373, end: 4.3, speed: 0.0367}
  - {reynolds: 4.1, density: 965, viscosity: 0.212, end: 2.6, speed: 0.0597}
  - {reynolds: 11.6, density: 962, viscosity: 0.113, end: 1.8, speed: 0.0867}
  - {reynolds: 31.9, density: 960, viscosity: 0.058, end: 1.4, speed: 0.1223}
