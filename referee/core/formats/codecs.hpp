// Each format's reader and writer. Only this folder uses them.
#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <string>
#include <string_view>
#include <variant>

#include <arbiter/v1/record.pb.h>

#include "formats/scoresheet.hpp"

namespace arbiter::formats {

// A reader cuts its file into games and hands each over with the line on which it starts (0 in a
// binary file) and a function that parses it, so that one game's fault spoils no other.
using Parse = std::function<std::variant<v1::GameRecord, Scoresheet>()>;
using OnFound = std::function<void(std::int64_t line, const Parse& parse)>;

void read_json_lines(std::istream& input, const OnFound& on_found);
std::string write_json_line(const v1::GameRecord& record);

void read_transcripts(std::istream& input, const OnFound& on_found);
std::string write_transcript(const v1::GameRecord& record);

void read_csv(std::istream& input, const OnFound& on_found);

void read_pgn(std::istream& input, const OnFound& on_found);
std::string write_pgn(const v1::GameRecord& record);

void read_ggf(std::istream& input, const OnFound& on_found);
std::string write_ggf(const v1::GameRecord& record);

// `folder` may hold WTHOR.JOU and WTHOR.TRN. It is empty where there is no folder.
void read_wthor(std::istream& input, const std::filesystem::path& folder, const OnFound& on_found);

}  // namespace arbiter::formats
