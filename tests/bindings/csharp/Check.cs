using System;
using System.Collections.Generic;
using Sward;

namespace Host
{
    // Assertions, and the worlds that tests start from.
    static class Check
    {
        public static void That(bool holds) => Equal(true, holds);

        public static void Equal<T>(T expected, T found)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, found))
                throw new InvalidOperationException($"expected {expected}, but found {found}");
        }

        public static T Throws<T>(Action call, string message = "") where T : Exception
        {
            try
            {
                call();
            }
            catch (T thrown) when (thrown.Message.Contains(message))
            {
                return thrown;
            }
            throw new InvalidOperationException($"expected {typeof(T).Name}");
        }

        // The JSON may have single quotes.
        public static World WorldOf(string json, Storage storage = null)
        {
            using var scene = Scene.Load(new SceneDesc { Text = json.Replace('\'', '"'), Storage = storage });
            return scene.CreateWorld();
        }

        public static World Field() => WorldOf(@"{'version': 2, 'world': {'max': [40, 40]}, 'wind': {'speed': 6},
            'plants': [{'species': 'grass_medium', 'density': 4}]}");

        public static ulong HashAfter(World world, int steps)
        {
            for (int i = 0; i < steps; i++)
                world.Step();
            return world.Hash();
        }
    }
}
