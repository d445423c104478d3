#include "store/store.hpp"

#include <gtest/gtest.h>

#include "crypto/digest.hpp"
#include "store/games.hpp"

namespace arbiter {
namespace {

class StoreTest : public testing::Test {
 protected:
  StoreTest() { std::filesystem::create_directory(folder_); }
  ~StoreTest() override { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::filesystem::path file() const { return folder_ / "test.db"; }

 private:
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() / unguessable_token();
};

v1::GameRecord game_under_way(std::int64_t id) {
  v1::GameRecord record;
  record.set_id(id);
  record.set_status(v1::STATUS_PLAYING);
  record.add_seats()->set_kind(v1::SEAT_KIND_PERSON);
  return record;
}

v1::Status status_of(Store& store, std::int64_t id) {
  return store.read([&](Database& database) { return load_game(database, id).status(); });
}

TEST_F(StoreTest, AChangeThatFailsIsUndoneAndSparesTheOthersInItsCommit) {
  Store store(file());
  std::optional<Error> failure;
  store.write(
      [](Database& database) {
        save_game(database, game_under_way(1));
        throw Error(Error::Failed, "half way");
      },
      [&](const auto& result) { failure = result; }, std::chrono::hours(1));
  store.write_and_wait([](Database& database) { save_game(database, game_under_way(2)); });
  EXPECT_TRUE(failure);
  EXPECT_THROW(status_of(store, 1), Error);
  EXPECT_EQ(status_of(store, 2), v1::STATUS_PLAYING);
}

TEST_F(StoreTest, AGameIsSuspendedOnlyOnceItsRefereeHasGone) {
  std::optional<Store> owner(file());
  owner->write_and_wait(
      [&](Database& database) { save_game(database, game_under_way(1), owner->lease().id()); });
  Store beside(file());
  EXPECT_EQ(status_of(beside, 1), v1::STATUS_PLAYING);
  owner.reset();
  Store other(file());
  EXPECT_EQ(status_of(other, 1), v1::STATUS_SUSPENDED);
}

TEST_F(StoreTest, AGameWhoseEndIsWaitingToBeWrittenIsNotTakenForAbandoned) {
  Store store(file());
  v1::GameRecord game = game_under_way(1);
  store.write_and_wait([&](Database& database) { save_game(database, game, store.lease().id()); });
  game.set_status(v1::STATUS_OVER);
  store.write([&](Database& database) { save_game(database, game); }, [](const auto&) {},
              std::chrono::hours(1));
  store.recover([](std::int64_t, std::int64_t) { return true; });
  EXPECT_EQ(status_of(store, 1), v1::STATUS_OVER);
}

TEST_F(StoreTest, ALongReadHoldsUpNoWrite) {
  Store store(file());
  v1::Status seen = v1::STATUS_UNSPECIFIED;
  store.read([&](Database&) {
    store.write([](Database& database) { save_game(database, game_under_way(1)); },
                [&](const auto&) { seen = status_of(store, 1); });
    store.flush();
  });
  EXPECT_EQ(seen, v1::STATUS_PLAYING);
}

TEST_F(StoreTest, ALongReadHoldsUpNoOtherRead) {
  Store store(file());
  store.write_and_wait([](Database& database) { save_game(database, game_under_way(1)); });
  v1::Status seen = v1::STATUS_UNSPECIFIED;
  store.read([&](Database&) { std::jthread([&] { seen = status_of(store, 1); }).join(); });
  EXPECT_EQ(seen, v1::STATUS_PLAYING);
}

TEST_F(StoreTest, IdsRunOnAcrossRunsAndNeverClashBetweenReferees) {
  EXPECT_EQ(Store(file()).new_game_id(), 1);
  Store first(file());
  Store second(file());
  EXPECT_EQ(first.new_game_id(), 2);
  const std::int64_t taken = second.new_game_id();
  for (int count = 0; count < 3000; ++count) ASSERT_NE(first.new_game_id(), taken);
}

TEST_F(StoreTest, ALaterGameHasAHigherIdWhicheverRefereeStartsIt) {
  std::array<Store, 2> stores{Store(file()), Store(file())};
  std::int64_t last = 0;
  for (const int store : {0, 0, 1, 0, 1, 1, 1, 1, 1, 1, 0, 1}) {
    const std::int64_t id = stores.at(store).new_game_id();
    EXPECT_GT(id, last);
    last = id;
  }
}

}  // namespace
}  // namespace arbiter
