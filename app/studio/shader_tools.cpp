#include "app/studio/shader_tools.h"

namespace rootsig::ui {

void addShaderTools(MainWindow& /*window*/) {}

} // namespace rootsig::ui
