#include "kernels/cuda/launcher.cuh"
#include "kernels/halo/ghosts.hpp"
#include "kernels/halo/migrate.hpp"
#include "kernels/measure/bulk.hpp"
#include "kernels/measure/casualty.hpp"
#include "kernels/measure/digest.hpp"
#include "kernels/measure/flow.hpp"
#include "kernels/measure/observe.hpp"
#include "kernels/measure/tops.hpp"
#include "kernels/particles/insert.hpp"
#include "kernels/particles/redraw.hpp"
#include "kernels/particles/relax.hpp"
#include "kernels/particles/save.hpp"
#include "kernels/particles/search.hpp"
#include "kernels/particles/settle.hpp"
#include "kernels/walls/list_facets.hpp"

namespace saltation {

template const void* cuda_entry<SowLattice>();
template const void* cuda_entry<SowFill>();
template const void* cuda_entry<Relax>();
template const void* cuda_entry<Redraw>();
template const void* cuda_entry<Release>();
template const void* cuda_entry<StartAttached>();
template const void* cuda_entry<NoteImbalance>();
template const void* cuda_entry<MeasureSpeeds>();
template const void* cuda_entry<Restrain>();

template const void* cuda_entry<DrawSites>();
template const void* cuda_entry<SortSites>();
template const void* cuda_entry<BlockSites>();
template const void* cuda_entry<TakeSites>();
template const void* cuda_entry<SowStream>();

template const void* cuda_entry<StashContacts>();
template const void* cuda_entry<SampleWork>();
template const void* cuda_entry<FindLeavers>();
template const void* cuda_entry<PackLeavers>();
template const void* cuda_entry<Admit>();
template const void* cuda_entry<BlankParcels>();
template const void* cuda_entry<FindGhosts>();
template const void* cuda_entry<CountCells>();
template const void* cuda_entry<SortGrains>();
template const void* cuda_entry<RenumberGhosts>();
template const void* cuda_entry<SplitTiles>();
template const void* cuda_entry<ListNeighbours>();
template const void* cuda_entry<MarkExports>();
template const void* cuda_entry<ListFacets>();

template const void* cuda_entry<Measure>();
template const void* cuda_entry<WeighBulk>();
template const void* cuda_entry<CountBeyond>();
template const void* cuda_entry<CountCrossings>();
template const void* cuda_entry<MeasureFlux>();
template const void* cuda_entry<FindTops>();
template const void* cuda_entry<Portray>();
template const void* cuda_entry<Digest>();
template const void* cuda_entry<FindCasualty>();
template const void* cuda_entry<SaveGrains>();

}  // namespace saltation
