// Honest: uses what ordinary C++ offers, all of which must work under confinement.
#include <chrono>
#include <ctime>
#include <future>
#include <iostream>
#include <random>
#include <stdexcept>
#include <thread>
#include <vector>

#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  std::vector<std::future<unsigned>> workers(3);
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [] {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      return std::random_device()() % 2;
    });
  }
  for (auto& worker : workers) worker.get();
  const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  try {
    throw std::runtime_error("caught");
  } catch (const std::exception& error) {
    const bool informed =
        std::localtime(&now) != nullptr && std::thread::hardware_concurrency() > 0;
    std::cout << error.what() << ' ' << informed << '\n';
    std::cerr << "and on standard error\n";
  }
}
