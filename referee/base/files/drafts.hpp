// A draft is a file or folder of work in progress. Its maker locks it, and the lock ends however
// the process ends, so a draft with no lock was left by a process that was killed.
#pragma once

#include <filesystem>
#include <string>

#include "files/descriptor.hpp"

namespace arbiter {

struct Draft {
  std::filesystem::path path;
  Descriptor descriptor;  // holds the lock; a file's is open for writing
};

// Each makes a new one in `parent`, or throws an error that begins with `failure`. A process's
// first draft in a folder clears away the abandoned ones there.
Draft make_draft_file(const std::filesystem::path& parent, const std::string& failure);
Draft make_draft_folder(const std::filesystem::path& parent, const std::string& failure);

// Only this user's own, and only once for each folder in the life of the process.
void clear_abandoned_drafts(const std::filesystem::path& folder);

// Gives a finished file its name, so that it keeps both name and content through a power cut.
void move_durably(const std::filesystem::path& from, const std::filesystem::path& to,
                  const std::string& failure);

}  // namespace arbiter
