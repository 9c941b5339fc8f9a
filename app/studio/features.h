#pragma once

namespace rootsig::ui {

class MainWindow;

/// Has the docks arranged for the task at hand. It comes first, so that it hears of a project before others do.
void followTasks(MainWindow& window);
/// Adds the Project panel, which lists a folder or a pack.
void addProjects(MainWindow& window);
/// Adds fixes, refactorings and the comparison of signatures to the menus.
void addImprovements(MainWindow& window);
/// Adds the notices that say what an edit does to code elsewhere. It is part of `addImprovements`.
void addEditNotices(MainWindow& window);
/// Adds the pictures, the explanations and the course.
void addLearning(MainWindow& window);
/// Adds the Draw panel.
void addDrawing(MainWindow& window);
/// Adds the actions that name the C++ files whose calls set a signature.
void addCallingCode(MainWindow& window);
/// Adds the panels and actions for compiled shaders.
void addShaderTools(MainWindow& window);

} // namespace rootsig::ui
