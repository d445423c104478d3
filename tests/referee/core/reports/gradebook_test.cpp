#include "reports/gradebook.hpp"

#include <gtest/gtest.h>

namespace arbiter::reports {
namespace {

TEST(Gradebook, GuardsANameThatASpreadsheetWouldChange) {
  for (const std::string name : {"=1+1", "+a", "-b", "@c", " =d", "007", "1-2", "3E5", "Mar 5",
                                 "TRUE", "123456789012", "5 pm", "12may", "1.50", "1e-3"}) {
    EXPECT_EQ(text_cell(name), "\"'" + name + '"');
  }
}

TEST(Gradebook, LeavesOtherNamesAsTheyAre) {
  for (const std::string name : {"Zoë, A", "team 7", "20231234", "May", "1st place", "e0123456",
                                 "am2041", "pm12", "mar2041", "dec5", "e12e3", "12e", "e-123"}) {
    EXPECT_EQ(text_cell(name), '"' + name + '"');
  }
  EXPECT_EQ(text_cell("a\"b"), "\"a\"\"b\"");
}

}  // namespace
}  // namespace arbiter::reports
