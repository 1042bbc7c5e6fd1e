#pragma once

namespace saltation {

/// What a face of the domain, or a patch of one, does to the fluid and to the heat.
enum class FlowRule { wall, slip, inlet, outlet };
enum class HeatRule { insulated, temperature, flux };

/// How the drag on a grain follows from the solid fraction around it.
enum class DragLaw { standard, beetstra, gidaspow, di_felice };

}  // namespace saltation
