#include <gmock/gmock.h>

#include <arbiter/bagels/player.hpp>

#include "sdk/playing.hpp"

namespace arbiter::bagels {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing_games::play;
using testing_games::refusal;

const OptionMap person_responds{{"rounds", "1"}, {"corrections", "second"}};

TEST(Bagels, AnswersComeInAnyCaseAndOrderAndAreRecordedPicosFirst) {
  for (const char* typed : {"PF", "fp", "pico fermi", "Fermi, PICO", "picofermi", " p f "}) {
    EXPECT_EQ(play("bagels", "012")->apply(typed).text, "PF") << typed;
  }
  EXPECT_EQ(play("bagels", "012")->apply("Bagels").text, "B");
  for (const char* typed : {"", "PPPP", "BP", "PFF", "012", "fermion"}) {
    EXPECT_NE(refusal(*play("bagels", "012"), typed), "") << typed;
  }
}

TEST(Bagels, AGuessIsComparedDigitByDigit) {
  const auto answer = [](const char* guess) {
    return to_string(answer_to(*Code::parse(guess), *Code::parse("395")));
  };
  EXPECT_EQ(answer("246"), "B");
  EXPECT_EQ(answer("037"), "P");
  EXPECT_EQ(answer("105"), "F");
  EXPECT_EQ(answer("309"), "PF");
  EXPECT_EQ(answer("593"), "PPF");
}

TEST(Bagels, ABadGuessIsRefusedWithItsReason) {
  const auto state = play("bagels", "");
  EXPECT_THAT(refusal(*state, "112"), HasSubstr("repeats a digit"));
  EXPECT_THAT(refusal(*state, "12"), HasSubstr("has 2 digits"));
  EXPECT_THAT(refusal(*state, "abc"), HasSubstr("not a number"));
}

TEST(Bagels, AConflictNamesOnlyTheAnswersThatTakePartInIt) {
  EXPECT_EQ(refusal(*play("bagels", "345 P 012 B 678 P 210"), "P"),
            "answers 2 (012: B) and 4 (210: P) conflict: they cannot both be true");
}

TEST(Bagels, APersonIsShownAConflictAndCorrectsAnyAnswer) {
  const auto state = play("bagels", "012 B 345 B 678 B", person_responds);
  const scene::Scene scene = state->scene(Seat{1});
  EXPECT_THAT(scene.news, HasSubstr("1 (012: B), 2 (345: B) and 3 (678: B) conflict"));
  EXPECT_EQ(scene.line, "guess: 678");
  for (const auto& row : std::get<scene::Table>(scene.panels[0].content).rows) {
    EXPECT_TRUE(row.marked);
  }
  EXPECT_THAT(refusal(*state, "P"), HasSubstr("conflict"));
  EXPECT_EQ(state->apply("2 = pico").text, "2=P");
  EXPECT_EQ(state->view(spectator), "round=1 clues=012:B,345:P guess= earlier=");
  EXPECT_EQ(state->mover().seat, Seat{0});
}

TEST(Bagels, OnlyTheNamedSeatMayCorrectAndOnlySoOften) {
  EXPECT_THAT(refusal(*play("bagels", "012 B 345"), "1=P"), HasSubstr("may not correct"));
  const auto state = play("bagels", "012 B 345", person_responds);
  for (int used = 0; used < 20; ++used) {
    state->apply(used % 2 == 0 ? "1=P" : "1=B");
    state->apply("345");
  }
  EXPECT_THAT(refusal(*state, "1=P"), HasSubstr("may not correct"));
}

TEST(Bagels, FewerGuessesWinTwoRounds) {
  const Outcome outcome = play("bagels", "012 B 345 FFF 012 B 345 B 678 FFF")->outcome();
  EXPECT_THAT(outcome.scores, ElementsAre(3, 2));
  EXPECT_EQ(outcome.winner, Seat{0});
}

TEST(Bagels, OneRoundIsPlayedAgainstPar) {
  const auto winner = [](const char* par) {
    return play("bagels", "012 B 345 FFF", {{"rounds", "1"}, {"par", par}})->outcome().winner;
  };
  EXPECT_EQ(winner("3"), Seat{0});
  EXPECT_EQ(winner("2"), std::nullopt);
  EXPECT_EQ(winner("1"), Seat{1});
}

TEST(Bagels, ARoundEndsAfterTwentyGuessesAndCountsOneMore) {
  const auto state =
      play("bagels", join(std::vector<std::string>(20, "012 B"), " "), {{"rounds", "1"}});
  EXPECT_EQ(state->mover().kind, Mover::Nobody);
  EXPECT_THAT(state->outcome().scores, ElementsAre(6, 21));
}

TEST(Bagels, AnHonestSecretStaysTheSameThroughAGame) {
  View view;
  const Code secret = secret_for(view, 7);
  for (const Code guess : {all_codes[0], all_codes[300], all_codes[600]}) {
    view.clues.push_back({guess, answer_to(guess, secret)});
    EXPECT_EQ(secret_for(view, 7), secret);
  }
  EXPECT_NE(secret_for({}, 8), secret);
}

}  // namespace
}  // namespace arbiter::bagels
