/// The floor for a program's running time.
int main() {}
