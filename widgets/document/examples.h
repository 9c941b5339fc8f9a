#pragma once

#include "widgets/document/document.h"

namespace rootsig::ui {

struct Example {
    QString fileName;
    QString title;
    QString description;
    std::string text;

    std::unique_ptr<Document> document() const { return std::make_unique<Document>(fileName, text); }
};

/// The commented signatures that come with the program, the plainest first.
QList<Example> examples();

} // namespace rootsig::ui
