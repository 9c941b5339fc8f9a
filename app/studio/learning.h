#pragma once

namespace rootsig::ui {

class MainWindow;

/// Adds the pictures, the explanations and the course.
void addLearning(MainWindow& window);

} // namespace rootsig::ui
