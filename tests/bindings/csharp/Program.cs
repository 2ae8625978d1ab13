using System;
using System.IO;
using System.Reflection;
using Sward;

namespace Host
{
    // The commands that test_package.py runs.
    public static class Program
    {
        public static void Main(string[] arguments)
        {
            switch (arguments[0])
            {
                case "example": Meadow.Main(); break;
                case "layouts": Declarations.PrintLayouts(); break;
                case "imports": Declarations.PrintImports(); break;
                case "run": Run(arguments[1], int.Parse(arguments[2])); break;
                case "resume": Resume(arguments[1], int.Parse(arguments[2])); break;
                case "test": Test(); break;
                default: throw new ArgumentException(arguments[0]);
            }
        }

        static void Run(string path, int frames)
        {
            using var scene = Scene.Load(new SceneDesc { Path = path });
            using World world = scene.CreateWorld();
            Console.WriteLine($"{RunTo(world, frames, Library.RunHash(0, world.Hash())):x16}");
        }

        // Continues the run in a save, and replaces the save.
        static void Resume(string path, int frames)
        {
            using var world = World.Create(new WorldDesc());
            SaveLabel label = world.Restore(File.ReadAllBytes(path));
            label.RunHash = RunTo(world, frames, label.RunHash);
            File.WriteAllBytes(path, world.Save(label));
        }

        static ulong RunTo(World world, int frame, ulong hash)
        {
            while (world.Frame < frame)
            {
                world.Step();
                hash = Library.RunHash(hash, world.Hash());
            }
            return hash;
        }

        static void Test()
        {
            foreach (Type suite in new[] { typeof(EntityTests), typeof(StateTests), typeof(FileTests), typeof(MisuseTests) })
                foreach (MethodInfo test in suite.GetMethods(BindingFlags.Public | BindingFlags.Static))
                {
                    try
                    {
                        test.Invoke(null, null);
                        Console.WriteLine($"ok {test.Name}");
                    }
                    catch (TargetInvocationException failure)
                    {
                        Console.WriteLine($"FAIL {test.Name}: {failure.InnerException}");
                        Environment.ExitCode = 1;
                    }
                }
        }
    }
}
