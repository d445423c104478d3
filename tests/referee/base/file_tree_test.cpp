#include "files/file_tree.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "files/files.hpp"
#include "files/scratch_folder.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

class FileTree : public testing::Test {
 protected:
  void write(const fs::path& name, std::string_view content) const {
    create_directories((tree / name).parent_path());
    replace_file(tree / name, content);
  }

  ScratchFolder scratch;
  fs::path tree = scratch.path() / "tree";
};

TEST_F(FileTree, LinksAreFollowedAsFarAsAskedAndNeverInALoop) {
  write("a/file", "1");
  write("../tree-outside", "2");
  write(".git/HEAD", "3");
  fs::create_symlink("a", tree / "b");
  fs::create_symlink("..", tree / "a/loop");
  fs::create_symlink("nowhere", tree / "broken");
  fs::create_symlink("../tree-outside", tree / "out");
  EXPECT_THAT(list_files(tree, Links::Inside), ElementsAre("a/file", "b/file"));
  EXPECT_THAT(list_files(tree, Links::Anywhere), ElementsAre("a/file", "b/file", "out"));
}

TEST_F(FileTree, TheDigestFollowsNamesAndContentsButNotTheFoldersOwnName) {
  write("one/.hidden/a", "1");
  write("same/.hidden/a", "1");
  write("renamed/.hidden/b", "1");
  write("changed/.hidden/a", "2");
  const auto digest_of = [&](const char* name) {
    return digest_of_path(tree / name, Links::Inside);
  };
  EXPECT_EQ(digest_of("one"), digest_of("same"));
  EXPECT_NE(digest_of("one"), digest_of("renamed"));
  EXPECT_NE(digest_of("one"), digest_of("changed"));
}

}  // namespace
}  // namespace arbiter
