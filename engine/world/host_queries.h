// The host's own sweeps, rays, overlaps and moves, in the public API's terms. Each takes at most kBlockRows
// at a time.
#pragma once

#include <throng/throng.h>

#include <span>

#include "engine/movement/mover.h"
#include "engine/queries/character_queries.h"

namespace throng::engine {

// Some of the host's queries, and what they see.
struct HostQueries {
  throng_among among;
  std::span<const throng_query> queries;
  const throng_character* ignored;  // one for each; may be null

  [[nodiscard]] HostQueries part(std::size_t first, std::size_t count) const {
    return {among, queries.subspan(first, count), ignored == nullptr ? nullptr : ignored + first};
  }
  [[nodiscard]] throng_character ignored_by(std::size_t i) const {
    return ignored == nullptr ? throng_character{} : ignored[i];
  }
};

void cast_host_queries(Workspace& workspace, const CharacterQueries& characters, const HostQueries& asked,
                       throng_hit* hits);

void list_touches(Workspace& workspace, CharacterQueries& characters, const HostQueries& asked,
                  std::uint32_t* counts, std::vector<throng_touch>& touches);

struct HostMove {
  CharacterRef ref;
  Vec3f displacement;
  bool slides;
  throng_hit* hit;  // may be null
};

void make_host_moves(Workspace& workspace, std::span<const HostMove> moves);

}  // namespace throng::engine
