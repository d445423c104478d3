// Stands in for libFuzzer's main: runs a target on every file of a folder. It fails if the target
// refuses them all, since a search from such seeds would never get past the first check.
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
extern "C" int count_refused_inputs();

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  int seeds = 0;
  for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
    std::ifstream file(entry.path(), std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    ++seeds;
  }
  std::cout << count_refused_inputs() << " of " << seeds << " seeds were refused\n";
  return count_refused_inputs() < seeds ? 0 : 1;
}
