#include "mpi/partition.h"

#include <numeric>

namespace throng::mpi {
namespace {

// It leaves the loads within about a hundredth of each other.
constexpr std::size_t kMostSampled = 16384;

void require_success(int status) {
  if (status == ZOLTAN_MEMERR) throw std::bad_alloc();
  if (status != ZOLTAN_OK && status != ZOLTAN_WARN)
    throw std::runtime_error("Zoltan could not divide the crowd");
}

}  // namespace

Partition::Partition(Communicator& communicator)
    : communicator_(communicator), high_(communicator.rank() == 0 ? -low_ : low_) {}

Partition::~Partition() {
  if (zoltan_ != nullptr) Zoltan_Destroy(&zoltan_);
}

void Partition::create(MPI_Comm comm) {
  float version = 0;
  require_success(Zoltan_Initialize(0, nullptr, &version));
  zoltan_ = Zoltan_Create(comm);
  if (zoltan_ == nullptr) throw std::bad_alloc();
  // Only the cuts are wanted, and a part is to be its rank.
  for (const auto& [name, value] : {std::pair("DEBUG_LEVEL", "0"),
                                    {"LB_METHOD", "RCB"},
                                    {"KEEP_CUTS", "1"},
                                    {"AVERAGE_CUTS", "1"},
                                    {"RETURN_LISTS", "NONE"},
                                    {"REMAP", "0"},
                                    {"OBJ_WEIGHT_DIM", "1"},
                                    {"CHECK_GEOM", "0"}})
    require_success(Zoltan_Set_Param(zoltan_, name, value));

  const auto count = [](void* self, int* status) {
    *status = ZOLTAN_OK;
    return static_cast<int>(static_cast<Partition*>(self)->sample_.size());
  };
  const auto list = [](void* self, int /*words*/, int /*local_words*/, ZOLTAN_ID_PTR ids,
                       ZOLTAN_ID_PTR local_ids, int /*weights_each*/, float* weights, int* status) {
    const auto& partition = *static_cast<Partition*>(self);
    const std::size_t size = partition.sample_.size();
    std::iota(ids, ids + size, static_cast<ZOLTAN_ID_TYPE>(partition.communicator_.rank() * kMostSampled));
    std::iota(local_ids, local_ids + size, 0);
    std::fill_n(weights, size, partition.weight_);
    *status = ZOLTAN_OK;
  };
  const auto dimensions = [](void* /*self*/, int* status) {
    *status = ZOLTAN_OK;
    return 2;
  };
  // NOLINTNEXTLINE(readability-non-const-parameter): the type is Zoltan's
  const auto locate = [](void* self, int /*words*/, int /*local_words*/, ZOLTAN_ID_PTR /*id*/,
                         ZOLTAN_ID_PTR local_id, double* coordinates, int* status) {
    const Point& point = static_cast<Partition*>(self)->sample_[*local_id];
    coordinates[0] = point.x;
    coordinates[1] = point.y;
    *status = ZOLTAN_OK;
  };
  require_success(Zoltan_Set_Num_Obj_Fn(zoltan_, count, this));
  require_success(Zoltan_Set_Obj_List_Fn(zoltan_, list, this));
  require_success(Zoltan_Set_Num_Geom_Fn(zoltan_, dimensions, this));
  require_success(Zoltan_Set_Geom_Fn(zoltan_, locate, this));
}

void Partition::cut(std::size_t count, const std::function<Point(std::size_t)>& point_at) {
  sample_.resize(std::min(count, kMostSampled));
  for (std::size_t i = 0; i < sample_.size(); ++i) sample_[i] = point_at(i * count / sample_.size());
  weight_ = count > 0 ? static_cast<float>(count) / static_cast<float>(sample_.size()) : 1;
  if (!communicator_.any(count > 0)) return;
  communicator_.lend([&](MPI_Comm comm) {
    if (zoltan_ == nullptr) create(comm);
    int changes = 0, words = 0, local_words = 0;
    struct {
      int count = 0;
      ZOLTAN_ID_PTR ids = nullptr, local_ids = nullptr;
      int *ranks = nullptr, *parts = nullptr;
    } in, out;
    require_success(Zoltan_LB_Partition(zoltan_, &changes, &words, &local_words, &in.count, &in.ids,
                                        &in.local_ids, &in.ranks, &in.parts, &out.count, &out.ids,
                                        &out.local_ids, &out.ranks, &out.parts));
    int dimensions = 0;
    double bottom = 0, top = 0;
    require_success(Zoltan_RCB_Box(zoltan_, static_cast<int>(communicator_.rank()), &dimensions, &low_.x,
                                   &low_.y, &bottom, &high_.x, &high_.y, &top));
  });
}

std::size_t Partition::rank_at(const Point& point) const {
  int rank = 0, part = 0;
  double coordinates[] = {point.x, point.y, 0};
  if (zoltan_ != nullptr) require_success(Zoltan_LB_Point_PP_Assign(zoltan_, coordinates, &rank, &part));
  return static_cast<std::size_t>(rank);
}

}  // namespace throng::mpi
