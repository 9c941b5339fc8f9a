#include "app/studio/learning.h"

namespace rootsig::ui {

void addLearning(MainWindow& /*window*/) {}

} // namespace rootsig::ui
