#include "app/studio/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
#ifdef Q_OS_WIN
    // Qt 6.4 takes the system's dark palette only if asked.
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "windows:darkmode=2");
#endif
    const QApplication application(argc, argv);
    rootsig::ui::setUpApplication();
    QCommandLineParser parser;
    parser.setApplicationDescription("An editor for Direct3D 12 root signatures.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "Signature text, HLSL, a blob, an LLVM module or a folder.", "[FILE...]");
    parser.process(application);

    rootsig::ui::MainWindow window;
    window.show();
    window.start(parser.positionalArguments());
    return QApplication::exec();
}
