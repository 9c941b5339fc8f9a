#pragma once

#include "widgets/document/examples.h"

#include <QScrollArea>

namespace rootsig::ui {

/// The ways to begin, and the gallery of examples.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    WelcomePage();

signals:
    void openRequested();
    void inspectRequested();
    void courseRequested();
    void exampleChosen(const rootsig::ui::Example& example);

private:
    QLayout* makeChoices();
    QLayout* makeGallery();
};

} // namespace rootsig::ui
