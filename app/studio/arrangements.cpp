#include "app/studio/arrangements.h"

namespace rootsig::ui {

Arrangement arrangementFor(Task task, bool isNarrow) {
    using enum Corner;
    const QStringList tree{"structure", "properties"};
    const QStringList pictures{"layout", "registers", "trace", "explain"};
    const QStringList lists{"problems", "shaders", "output"};
    const int listWidth = isNarrow ? 44 : 34;
    switch (task) {
    case Task::Signature:
        if (isNarrow)
            return {.key = "signature",
                    .groups = {{Bottom, lists},
                               {UpperRight, QStringList("structure") + pictures},
                               {LowerRight, {"properties", "preprocessor"}}},
                    .rightWidth = 42,
                    .bottomHeight = 22,
                    .upperHeight = 58};
        return {.key = "signature"};
    case Task::Draw:
        return {
            .key = "draw", .groups = {{UpperRight, pictures + QStringList("draw")}}, .rightWidth = isNarrow ? 74 : 70};
    case Task::Blob:
        if (isNarrow)
            return {.key = "blob", .groups = {{UpperRight, tree + QStringList("layout")}}, .rightWidth = 34};
        return {.key = "blob", .groups = {{UpperRight, tree}, {LowerRight, pictures}}, .upperHeight = 38};
    case Task::Project:
        if (isNarrow)
            return {.key = "project",
                    .groups = {{UpperLeft, {"folder"}},
                               {Bottom, {"structure", "properties", "layout", "registers", "problems", "shaders"}}},
                    .leftWidth = listWidth,
                    .bottomHeight = 46};
        return {.key = "project",
                .groups = {{UpperLeft, {"folder"}}, {Bottom, lists}, {UpperRight, tree}, {LowerRight, pictures}},
                .leftWidth = listWidth,
                .rightWidth = 27,
                .upperHeight = 38};
    case Task::ProjectBlob:
        return {.key = "project-blob",
                .groups = {{UpperLeft, {"folder"}}, {UpperRight, tree}, {LowerRight, pictures}},
                .leftWidth = listWidth,
                .rightWidth = 27,
                .upperHeight = 38};
    case Task::ProjectAlone:
        return {.key = "project-alone", .groups = {{UpperLeft, {"folder"}}}, .leftWidth = listWidth};
    case Task::Lesson:
        if (isNarrow)
            return {.key = "lesson",
                    .groups = {{UpperLeft, {"lesson"}}, {Bottom, pictures + tree + QStringList{"problems", "output"}}},
                    .leftWidth = 38,
                    .bottomHeight = 50};
        return {.key = "lesson",
                .groups = {{UpperLeft, {"lesson"}},
                           {Bottom, {"problems", "structure", "properties", "output"}},
                           {UpperRight, pictures}},
                .leftWidth = 30,
                .bottomHeight = 34};
    case Task::CallsLesson:
        return {.key = "calls-lesson",
                .groups = {{UpperLeft, {"lesson"}}, {Bottom, {"lesson calls"}}},
                .leftWidth = 30,
                .bottomHeight = isNarrow ? 64 : 70};
    case Task::Welcome: return {.key = "welcome"};
    case Task::Comparison: return {.key = "comparison"};
    case Task::PageAlone: break;
    }
    return {.key = "page-alone"};
}

} // namespace rootsig::ui
