#include "engine/events/reports.h"

namespace throng::engine {

throng_event* report(Reports* reports, const Block& block, std::size_t row, throng_event_kind kind,
                     bool is_forced) {
  if (reports == nullptr || (reports->mutes(*block.profile[row], kind) && !is_forced)) return nullptr;
  throng_event& event = reports->events.emplace_back();
  event.kind = kind;
  event.character = block.handle[row];
  event.mode = event.previous_mode = static_cast<std::uint16_t>(block.mode[row]);
  assign(event.point, block.feet[row]);
  assign(event.velocity, block.velocity[row]);
  return &event;
}

}  // namespace throng::engine
