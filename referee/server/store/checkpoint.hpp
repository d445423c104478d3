// What a match or a tuning run leaves in the store so that it can be continued. The row is there
// only until the job has finished.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "store/store.hpp"

namespace arbiter {

struct JobProgress {
  std::uint64_t seed = 0;
  std::int64_t after_id = 0;  // a match's games have higher ids than this
  int lag = 1;                // these two are a tuning run's
  std::string results{};
};

class Checkpoint {
 public:
  // Takes over from the newest unfinished job with this key that no referee is running.
  Checkpoint(Store& store, std::string key);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  // Leaves what was last saved for another to take over.
  ~Checkpoint();

  // Empty if there was no such job, or if its row is damaged.
  [[nodiscard]] const std::optional<JobProgress>& earlier() const { return earlier_; }

  // Neither waits for the disk.
  void save(JobProgress progress);
  void finish();

 private:
  // False if the only such jobs are running.
  bool take_over();
  void write(Store::Change change);

  Store& store_;
  std::string key_;
  std::int64_t id_;
  std::optional<JobProgress> earlier_;
};

// Nothing if the row is damaged. Its columns are seed, after_id, lag and results.
std::optional<JobProgress> progress_in(const Rows& row);

}  // namespace arbiter
