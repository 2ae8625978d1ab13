using System;
using Sward;

public static class Meadow
{
    public static void Main()
    {
        using var world = World.Create(new WorldDesc { Version = 2 });
        world.SetWind(new WindDesc { Speed = new(4, 9), Gust = 0.25 });
        world.AddPlants(new PlantsDesc { Species = "grass_medium", Density = 4 });

        var mower = new CutterDesc { Position = new(10, Constants.OnGround, 50), Radius = 1 };
        CutterId id = world.AddCutter(mower);

        int cut = 0;
        while (world.Frame < 60)
        {
            mower.Position.X += 0.1;
            world.UpdateCutter(id, mower);
            world.Step();
            foreach (SwardEvent happened in world.Events)
                cut += happened.Type == SwardEventType.Cut ? 1 : 0;
        }

        ReadOnlySpan<float> bend = world.Column<float>("plants.bend_x");
        Console.WriteLine($"{cut} of {bend.Length} plants are cut; the first leans {bend[0]:F3}");
    }
}
