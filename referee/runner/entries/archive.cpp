#include "entries/archive.hpp"

#include <algorithm>
#include <fstream>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "files/file_tree.hpp"
#include "text/utf8_locale.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

bool climbs_out(const fs::path& name) {
  return name.is_absolute() || std::ranges::count(name, fs::path("..")) > 0;
}

// What a program added to the archive, and its author did not mean to hand in.
bool is_archive_litter(const fs::path& name) {
  return std::ranges::any_of(name, [](const fs::path& part) {
    return part == ".git" || part == "__MACOSX" || part == ".DS_Store" ||
           part.native().starts_with("._");
  });
}

void require_unpacked_within(const UnpackedSize& size, std::uintmax_t bytes, std::size_t files) {
  if (size.bytes <= bytes && size.files <= files) return;
  throw Error(Error::OverLimit, size.bytes > bytes
                                    ? fmt::format("it unpacks to over {} MB", bytes >> 20U)
                                    : fmt::format("it holds over {} files and folders", files));
}

// Goes through the members of an archive, one at a time.
class ArchiveReader {
 public:
  explicit ArchiveReader(const fs::path& path) {
    // Not "all", which would run other programs for the rare kinds of compression.
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                               archive_read_support_format_7zip, archive_read_support_format_rar,
                               archive_read_support_format_rar5, archive_read_support_filter_gzip,
                               archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd}) {
      support(archive_.get());
    }
    require_readable(path);
    if (!fs::is_regular_file(path)) throw Error(Error::BadData, "there is no such file");
    file_ = Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file_) throw system_failure("cannot read it");
    if (archive_read_open_fd(archive_.get(), file_.get(), block_bytes) < ARCHIVE_WARN) fail();
  }

  bool next() {
    const int status = archive_read_next_header(archive_.get(), &member_);
    if (status == ARCHIVE_EOF) return false;
    if (status < ARCHIVE_WARN) fail();
    const char* text = archive_entry_pathname(member_);
    std::string whole = text == nullptr ? "" : text;
    std::ranges::replace(whole, '\\', '/');  // as some programs on Windows write them
    name_ = whole.starts_with('/') ? "/" : "";
    // The parts past the limit are not needed to refuse it.
    whole.resize(std::min(whole.size(), 4 * max_tree_path_bytes));
    for (const std::string_view part : split(whole, "/")) {
      if (part != ".") name_ /= part;
    }
    return true;
  }

  [[nodiscard]] const fs::path& name() const { return name_; }
  [[nodiscard]] bool is_folder() const { return archive_entry_filetype(member_) == AE_IFDIR; }
  // The archive's own word for it, which may be false.
  [[nodiscard]] std::uintmax_t stated_bytes() const {
    return std::clamp<la_int64_t>(archive_entry_size(member_), 0, max_export_bytes + 1);
  }

  // No link is ever made under `folder`, so no later member can be written through one.
  void unpack(const fs::path& folder, UnpackedSize& size) {
    if (climbs_out(name_)) refuse("leads out of its folder");
    if (is_archive_litter(name_)) return;
    require_plain_member();
    require_unpacked_within({size.bytes + stated_bytes(), 0}, max_unpacked_bytes, 0);
    make_folders(folder, is_folder() ? name_ : name_.parent_path(), size);
    if (is_folder()) return;
    count_a_file(size);
    write_to(folder / name_, size);
  }

 private:
  static constexpr std::size_t block_bytes = 1 << 16;

  void require_plain_member() const {
    if (archive_entry_filetype(member_) == AE_IFLNK || archive_entry_hardlink(member_) != nullptr) {
      refuse("is a link");
    }
    if (!is_folder() && archive_entry_filetype(member_) != AE_IFREG) refuse("is not a plain file");
    if (archive_entry_is_encrypted(member_) != 0) refuse("needs a password");
    if (std::distance(name_.begin(), name_.end()) > max_folder_depth) {
      refuse(fmt::format("is over {} folders deep", max_folder_depth), Error::OverLimit);
    }
    if (name_.native().size() > max_tree_path_bytes) {
      refuse(fmt::format("has a path of over {} bytes", max_tree_path_bytes), Error::OverLimit);
    }
  }

  static void count_a_file(UnpackedSize& size) {
    ++size.files;
    require_unpacked_within(size, max_unpacked_bytes, max_unpacked_files);
  }

  // Each counts once, when it is made, whether the archive lists it early, late or never.
  void make_folders(fs::path path, const fs::path& parts, UnpackedSize& size) const {
    for (const fs::path& part : parts) {
      path /= part;
      std::error_code failure;
      if (fs::create_directory(path, failure)) count_a_file(size);
      if (failure) fail_to_write(failure.value());
    }
  }

  void write_to(const fs::path& path, UnpackedSize& size) {
    const mode_t mode = (archive_entry_perm(member_) & S_IXUSR) != 0 ? 0755 : 0644;
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode));
    if (!file) fail_to_write(errno);
    std::vector<char> block(block_bytes);
    while (const la_ssize_t count = archive_read_data(archive_.get(), block.data(), block.size())) {
      if (count < 0) fail();
      size.bytes += count;
      require_unpacked_within(size, max_unpacked_bytes, max_unpacked_files);
      for (la_ssize_t done = 0; done < count;) {
        const ssize_t written = ::write(file.get(), block.data() + done, count - done);
        if (written < 0) fail_to_write(errno);
        done += written;
      }
    }
  }

  [[noreturn]] void refuse(const std::string& why, Error::Kind kind = Error::BadData) const {
    throw Error(kind, quote(name_.native()) + ' ' + why);
  }

  [[noreturn]] void fail_to_write(int code) const {
    if (code == EEXIST || code == EISDIR || code == ENOTDIR) refuse("is both a file and a folder");
    if (code == ENAMETOOLONG) refuse("has too long a name");
    throw Error(Error::Failed,
                system_failure("cannot unpack " + quote(name_.native()), code).what());
  }

  [[noreturn]] void fail() const {
    const char* why = archive_error_string(archive_.get());
    const int code = archive_errno(archive_.get());
    if (code == ENOMEM || code == EIO) throw system_failure("cannot read it", code);
    throw Error(Error::BadData, "it is damaged, or is no archive" +
                                    (why == nullptr ? "" : " (" + printable(trim(why)) + ")"));
  }

  Utf8Locale locale_;
  Descriptor file_;
  std::unique_ptr<struct archive, int (*)(struct archive*)> archive_{archive_read_new(),
                                                                     archive_read_free};
  archive_entry* member_ = nullptr;
  fs::path name_;
};

std::optional<fs::path> only_thing_in(const fs::path& folder) {
  std::optional<fs::path> only;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (path.filename().native().starts_with('.')) continue;
    if (only) return std::nullopt;
    only = path;
  }
  return only;
}

void unpack_members(const fs::path& archive, const fs::path& folder, UnpackedSize& size) {
  fs::create_directories(folder);
  UnpackedSize passed;  // litter too, since it takes time to pass over
  for (ArchiveReader reader(archive); reader.next();) {
    reader.unpack(folder, size);
    passed = {passed.bytes + reader.stated_bytes(), passed.files + 1};
    require_unpacked_within(passed, 4 * max_unpacked_bytes, 10 * max_unpacked_files);
  }
}

// How many folders enclose all the members.
std::size_t enclosing_folders(const fs::path& archive) {
  std::optional<std::vector<fs::path>> shared;
  UnpackedSize size;
  for (ArchiveReader reader(archive); reader.next();) {
    // A larger member is refused by itself.
    size = {size.bytes + std::min(reader.stated_bytes(), max_unpacked_bytes), size.files + 1};
    require_unpacked_within(size, max_export_bytes, max_export_files);
    const fs::path& name = reader.name();
    if (reader.is_folder() || is_archive_litter(name) || climbs_out(name)) continue;
    const fs::path parent = name.parent_path();
    if (!shared) shared.emplace(parent.begin(), parent.end());
    shared->erase(std::ranges::mismatch(*shared, parent).in1, shared->end());
  }
  return shared ? shared->size() : 0;
}

fs::path first_parts(const fs::path& name, std::size_t count) {
  fs::path start;
  for (auto part = name.begin(); part != name.end() && count-- > 0; ++part) start /= *part;
  return start;
}

Error about_archive(const Error& error, const fs::path& archive) {
  return error.at("the archive " + quote(archive.filename().native()));
}

}  // namespace

bool is_archive(const fs::path& path) {
  static const std::set<std::string> extensions = {".zip", ".tar", ".tgz", ".7z", ".rar"};
  static const std::set<std::string> compressions = {".gz", ".bz2", ".xz", ".zst"};
  const fs::path name = lower_case(path.filename().native());
  return extensions.contains(name.extension()) ||
         (compressions.contains(name.extension()) && name.stem().extension() == ".tar");
}

fs::path unpack_submission(const fs::path& archive, const fs::path& folder,
                           UnpackedSize& size) try {
  fs::path top = archive;
  for (int depth = 1; depth <= max_archive_depth; ++depth) {
    // Not a bare number, which a string such as "1/2" would seem to name.
    const fs::path target = folder / fmt::format("unpacked{}", depth);
    unpack_members(top, target, size);
    top = target;
    auto only = only_thing_in(top);
    while (only && fs::is_directory(*only)) only = only_thing_in(top = *only);
    if (!only || !is_archive(*only)) return top;
    top = *only;
  }
  throw Error(Error::OverLimit,
              fmt::format("it is over {} archives, one inside another", max_archive_depth));
} catch (const Error& error) {
  throw about_archive(error, archive);
}

Refusals unpack_export(const fs::path& archive, const fs::path& folder) try {
  const std::size_t depth = enclosing_folders(archive);
  fs::create_directories(folder);
  std::map<fs::path, UnpackedSize> sizes;
  Refusals refusals;
  UnpackedSize total;
  for (ArchiveReader reader(archive); reader.next();) {
    const fs::path owner = first_parts(reader.name(), depth + 1);
    const fs::path path = climbs_out(owner) ? reader.name() : folder / owner;
    if (refusals.contains(path)) continue;
    UnpackedSize& size = sizes[owner];
    const UnpackedSize before = size;
    try {
      reader.unpack(folder, size);
    } catch (const Error& error) {
      if (error.kind() != Error::BadData && error.kind() != Error::OverLimit) throw;
      refusals[path] = error.what();
      if (!climbs_out(owner)) {
        std::error_code unusable_name;
        fs::create_directories(owner == reader.name() ? path.parent_path() : path, unusable_name);
        if (owner == reader.name()) std::ofstream{path};
      }
    }
    total = {total.bytes + size.bytes - before.bytes, total.files + size.files - before.files};
    require_unpacked_within(total, max_export_bytes, max_export_files);
  }
  return refusals;
} catch (const Error& error) {
  throw about_archive(error, archive);
}

}  // namespace arbiter::tournament
