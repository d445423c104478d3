#pragma once

#include <map>
#include <string>

#include <arbiter/v1/match_service.pb.h>

namespace arbiter::tournament {

// Adds up what one player reported with its moves.
class ReportTotals {
 public:
  void add(const v1::MoveRecord& move);
  // Every move of that seat.
  void add(const v1::GameRecord& record, int seat);

  [[nodiscard]] v1::ReportMeans means() const;

 private:
  struct Sum {
    double total = 0;
    double weight = 0;

    void add(double value, double its_weight = 1) {
      total += value;
      weight += its_weight;
    }
  };

  Sum depth_;
  Sum nodes_;
  Sum score_;
  Sum speed_;  // nodes, over the seconds that they took
  std::map<std::string, Sum> own_;
};

}  // namespace arbiter::tournament
