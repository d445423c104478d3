#include "fuzz.hpp"
#include "terminal/play/save_file.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::play;
  const auto record = decode_save(input);
  require(decode_save(encode_save(record)).moves_size() == record.moves_size());
}
