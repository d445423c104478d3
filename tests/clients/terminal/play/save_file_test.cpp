#include "terminal/play/save_file.hpp"

#include <gmock/gmock.h>

#include <arbiter/text.hpp>

#include "clients/terminal/play/home.hpp"

namespace arbiter::play {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

v1::GameRecord record_after(std::initializer_list<const char*> moves) {
  v1::GameRecord record;
  record.set_game("reversi");
  record.add_seats()->set_name("Zoë \"Z\"\nchecksum 0");
  for (const char* move : moves) record.add_moves()->set_text(move);
  return record;
}

std::string edited(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(SaveFile, HoldsTheWholeRecordWhateverTheLineEndingsAndIndents) {
  const v1::GameRecord record = record_after({"f5", "d6"});
  const std::string text = "\n" + join(split(encode_save(record), "\n"), " \r\n\r\n\t");
  EXPECT_EQ(decode_save(text).DebugString(), record.DebugString());
}

TEST(SaveFile, IsRefusedWhereverItIsCut) {
  const std::string text = encode_save(record_after({"f5"}));
  for (std::size_t length = text.find('\n'); length + 1 < text.size(); ++length) {
    EXPECT_THAT([&] { decode_save(text.substr(0, length)); },
                ThrowsMessage<Error>(HasSubstr("cut short")));
  }
}

TEST(SaveFile, SaysWhetherItWasEditedOrIsNewerOrIsSomethingElse) {
  const std::string text = encode_save(record_after({"f5"}));
  const auto expect_refusal = [](const std::string& bad, const char* reason) {
    EXPECT_THAT([&] { decode_save(bad); }, ThrowsMessage<Error>(HasSubstr(reason)));
  };
  expect_refusal(edited(text, "f5", "d3"), "edited");
  expect_refusal(edited(text, "format 1", "format 2"), "newer Arbiter");
  expect_refusal("f5d6c3\n", "not a saved game");
  expect_refusal("", "empty");
  v1::GameRecord crowded = record_after({});
  crowded.add_seats();
  crowded.add_seats();
  expect_refusal(encode_save(crowded), "more than two seats");
}

TEST(SaveFile, KeepsThePreviousSave) {
  const ScratchFolder folder;
  write_save(folder.path() / "game", record_after({"f5"}));
  write_save(folder.path() / "game", record_after({"f5", "d6"}));
  EXPECT_EQ(read_save(folder.path() / "game").moves_size(), 2);
  EXPECT_EQ(read_save(folder.path() / "game.previous").moves_size(), 1);
}

TEST(SaveFile, IsNotWrittenIfItWouldBeTooLongToRead) {
  const ScratchFolder folder;
  write_save(folder.path() / "game", record_after({"f5"}));
  v1::GameRecord record = record_after({});
  record.set_event(std::string(1 << 20, 'x'));
  EXPECT_THAT([&] { write_save(folder.path() / "game", record); },
              ThrowsMessage<Error>(HasSubstr("1 MiB")));
  EXPECT_EQ(read_save(folder.path() / "game").moves_size(), 1);
}

TEST(SaveFile, NeverReplacesAnotherKindOfFile) {
  const ScratchFolder folder;
  replace_file(folder.path() / "thesis", "Chapter 1");
  EXPECT_THAT([&] { write_save(folder.path() / "thesis", record_after({})); },
              ThrowsMessage<Error>(HasSubstr("not a saved game")));
  EXPECT_EQ(read_file(folder.path() / "thesis", 100), "Chapter 1");
}

}  // namespace
}  // namespace arbiter::play
